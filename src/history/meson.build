library_sources += files(
  'comparison.cpp',
  'decode_ops.cpp',
  'history_edit.cpp',
  'history_files.cpp',
  'history_paths.cpp',
  'load.cpp',
  'op_list.cpp',
  'save.cpp',
  'update.cpp',
)
subdir('load')
subdir('source')
