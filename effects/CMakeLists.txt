retroraster_library(classic SOURCES src/classic USES kit)
