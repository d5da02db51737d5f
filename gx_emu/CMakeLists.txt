retroraster_library(gx src)
target_link_libraries(retroraster_gx PUBLIC retroraster::core PRIVATE retroraster_internal)
