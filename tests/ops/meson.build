test_sources += files(
  'fixtures_test.cpp',
  'snapshot_test.cpp',
  'views_test.cpp',
)
