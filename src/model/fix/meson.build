library_sources += files(
  'fix.cpp',
  'rewrite.cpp',
)
