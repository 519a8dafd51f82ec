test_sources += files('facts.cpp', 'graphs.cpp', 'table.cpp')
