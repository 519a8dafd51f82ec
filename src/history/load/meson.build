library_sources += files(
  'checkout.cpp',
  'dump.cpp',
  'load_all.cpp',
  'read_source.cpp',
  'traits.cpp',
  'with_releases.cpp',
)
