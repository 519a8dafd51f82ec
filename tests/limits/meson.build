test_sources += files('facts.cpp', 'graphs.cpp', 'ranks.cpp', 'table.cpp')
