library_sources += files(
  'allocation.cpp',
  'arena.cpp',
  'errors.cpp',
  'escape.cpp',
  'files.cpp',
  'hash.cpp',
  'lines.cpp',
  'paths.cpp',
  'replace_file.cpp',
  'spelling.cpp',
  'staging.cpp',
  'utf8.cpp',
)
