library_sources += files('condition.cpp', 'kernel_limits.cpp', 'ranks.cpp', 'windows.cpp')
