library_sources += files(
  'chain_check.cpp',
  'dtype_names.cpp',
  'rule.cpp',
  'satisfies.cpp',
  'validator.cpp',
)
