library_sources += files(
  'chain_check.cpp',
  'comparison.cpp',
  'dtype_names.cpp',
  'rule.cpp',
  'satisfies.cpp',
  'unknown.cpp',
  'validator.cpp',
)
