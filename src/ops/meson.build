library_sources += files(
  'decode.cpp',
  'dtype.cpp',
  'enums.cpp',
  'freeze.cpp',
  'lookup.cpp',
  'snapshot.cpp',
  'store.cpp',
  'views.cpp',
)
