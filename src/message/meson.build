library_sources += files(
  'builder.cpp',
  'compare.cpp',
  'decode.cpp',
  'draft.cpp',
  'intern_table.cpp',
  'printer.cpp',
  'record_copier.cpp',
  'scalar_bits.cpp',
  'text_decoder.cpp',
  'verify.cpp',
  'wire_decoder.cpp',
)
subdir('structs')
