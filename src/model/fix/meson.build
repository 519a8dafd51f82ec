library_sources += files(
  '../../proto/wire_edit.cpp',
  'fix.cpp',
  'hints.cpp',
  'rewrite.cpp',
)
