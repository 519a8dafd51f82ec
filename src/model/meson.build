library_sources += files(
  'causes.cpp',
  'check.cpp',
  'cycles.cpp',
  'definitions.cpp',
  'form.cpp',
  'model.cpp',
  'node_kind.cpp',
  'ports.cpp',
)
subdir('fix')
subdir('io')
subdir('explain')
subdir('limits')
