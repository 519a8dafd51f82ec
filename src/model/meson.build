library_sources += files(
  'causes.cpp',
  'check.cpp',
  'cycles.cpp',
  'definitions.cpp',
  'form.cpp',
  'graph.cpp',
  'model.cpp',
  'op_sources.cpp',
  'used_ops.cpp',
  'node_kind.cpp',
  'ports.cpp',
)
subdir('fix')
subdir('io')
subdir('explain')
subdir('limits')
