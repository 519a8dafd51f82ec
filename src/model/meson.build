library_sources += files(
  'decode_root.cpp',
  'form.cpp',
  'graph.cpp',
  'model.cpp',
  'op_sources.cpp',
  'used_ops.cpp',
)
subdir('check')
subdir('text')
subdir('fix')
subdir('io')
subdir('explain')
subdir('limits')
