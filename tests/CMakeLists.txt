retroraster_program(retroraster-tests .)
target_include_directories(retroraster-tests PRIVATE .)
target_link_libraries(retroraster-tests PRIVATE retroraster::assets retroraster::psx retroraster_internal)
add_test(NAME retroraster-tests COMMAND retroraster-tests)
