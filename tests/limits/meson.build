test_sources += files('facts.cpp', 'functions.cpp', 'graphs.cpp', 'ranks.cpp', 'table.cpp')
