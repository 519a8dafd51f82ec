test_sources += files('check_test.cpp', 'command_test.cpp', 'runs_test.cpp', 'shortcuts_test.cpp',
                      'search_memo_test.cpp', 'text_test.cpp', 'views_test.cpp', )
