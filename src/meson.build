library_sources = []
foreach layer : ['base', 'proto', 'message', 'ops', 'query', 'rules', 'history', 'model']
  subdir(layer)
endforeach
# Last, so that in a batch no other code meets the system's macros.
library_sources += files('base/platform_posix.cpp', 'base/platform_windows.cpp')

library_options = get_option('batch') ? ['unity=on'] : []

libophist = static_library(
  'ophist',
  library_sources,
  include_directories: private_includes,
  implicit_include_directories: false,
  override_options: library_options,
  pic: true,
  gnu_symbol_visibility: 'inlineshidden',
  install: is_top_level,
)
