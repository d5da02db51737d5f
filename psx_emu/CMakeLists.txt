retroraster_library(psx SOURCES src USES core)
