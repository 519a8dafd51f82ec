library_sources += files(
  'decode.cpp',
  'dtype.cpp',
  'enums.cpp',
  'freeze.cpp',
  'identical.cpp',
  'lookup.cpp',
  'print.cpp',
  'schema.cpp',
  'snapshot.cpp',
  'store.cpp',
  'views.cpp',
)
