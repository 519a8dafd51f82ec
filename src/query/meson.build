library_sources += files(
  'change_text.cpp',
  'diff.cpp',
  'equal_values.cpp',
  'evolution.cpp',
  'glob.cpp',
  'releases.cpp',
  'search.cpp',
  'select.cpp',
  'summarize.cpp',
)
