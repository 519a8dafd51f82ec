library_sources += files(
  'decode_source.cpp',
  'directives.cpp',
  'doc_text.cpp',
  'escapes.cpp',
  'faults.cpp',
  'lexer.cpp',
  'names.cpp',
  'op_builder.cpp',
  'op_record.cpp',
  'registration.cpp',
  'specs.cpp',
)
