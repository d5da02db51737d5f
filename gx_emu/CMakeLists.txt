retroraster_library(gx SOURCES src USES core)
