library_sources += files('fields.cpp', 'unparsed.cpp', 'use_finder.cpp', 'walker.cpp')
