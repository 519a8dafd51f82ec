library_sources += files('copy.cpp', 'directory.cpp', 'find.cpp', 'source.cpp', 'thinning.cpp')
