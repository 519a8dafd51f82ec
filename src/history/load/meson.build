library_sources += files(
  'checkout.cpp',
  'dump.cpp',
  'large_text.cpp',
  'load_all.cpp',
  'read_source.cpp',
  'traits.cpp',
  'with_releases.cpp',
)
