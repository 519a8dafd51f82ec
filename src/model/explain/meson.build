library_sources += files(
  'advice.cpp',
  'casts.cpp',
  'details.cpp',
  'diagnosis.cpp',
  'explain.cpp',
  'log_text.cpp',
  'suspects.cpp',
  'wordings.cpp',
)
