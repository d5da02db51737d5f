retroraster_library(psx src)
target_link_libraries(retroraster_psx PUBLIC retroraster::core PRIVATE retroraster_internal)
