retroraster_library(gx SOURCES src USES core)
if(retroraster_gx_FOUND)
    retroraster_copy_whole_vectors(retroraster_gx)
endif()
