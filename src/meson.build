library_sources = files(
  'base/arena.cpp',
  'base/errors.cpp',
  'base/escape.cpp',
  'base/files.cpp',
  'base/hash.cpp',
  'base/lines.cpp',
  'base/paths.cpp',
  'base/platform_posix.cpp',
  'base/platform_windows.cpp',
  'base/replace_file.cpp',
  'base/spelling.cpp',
  'base/utf8.cpp',
)

libophist = static_library(
  'ophist',
  library_sources,
  include_directories: private_includes,
  implicit_include_directories: false,
  pic: true,
  gnu_symbol_visibility: 'inlineshidden',
  install: is_top_level,
)
