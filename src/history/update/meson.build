library_sources += files(
  'comments.cpp',
  'history_edit.cpp',
  'ops_file.cpp',
  'plan.cpp',
  'update.cpp',
)
