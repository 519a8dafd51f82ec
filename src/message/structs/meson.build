library_sources += files(
  'struct_errors.cpp',
  'struct_reader.cpp',
  'struct_writer.cpp',
)
