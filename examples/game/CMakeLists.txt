# All but main() is a library, so that tests can play the game.
add_library(retroraster_game STATIC)
retroraster_compile(retroraster_game art draw rules)
target_include_directories(retroraster_game PUBLIC .)
target_link_libraries(retroraster_game PUBLIC retroraster::sdl retroraster::weather)

retroraster_program(retroraster-game app)
target_link_libraries(retroraster-game PRIVATE retroraster_game retroraster::assets retroraster_program_support)
