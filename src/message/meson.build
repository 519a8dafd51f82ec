library_sources += files(
  'builder.cpp',
  'draft.cpp',
  'identical.cpp',
  'printer.cpp',
  'text_decoder.cpp',
  'verify.cpp',
  'wire_decoder.cpp',
)
subdir('structs')
