library_sources += files(
  'chain_check.cpp',
  'rule.cpp',
  'satisfies.cpp',
  'validator.cpp',
)
