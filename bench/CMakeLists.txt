retroraster_program(retroraster-bench .)
target_include_directories(retroraster-bench PRIVATE .)
target_link_libraries(retroraster-bench PRIVATE
    retroraster::psx
    retroraster_program_support
    retroraster_shared_data
    ${CMAKE_DL_LIBS})
