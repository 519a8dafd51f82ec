library_sources += files(
  'canonical_ops.cpp',
  'decode_ops.cpp',
  'find_ops.cpp',
  'history_files.cpp',
  'history_paths.cpp',
  'load.cpp',
  'op_file.cpp',
  'op_list.cpp',
  'report.cpp',
  'save.cpp',
)
subdir('load')
subdir('source')
subdir('update')
