catalog_block = custom_target(
  'catalog_block',
  output: 'catalog_block.inc',
  command: [catalog_tool, 'embed', meson.current_source_dir() / 'data', '@OUTPUT@'],
  depend_files: files('data/ops.pbtxt', 'data/releases.pbtxt'),
)

libophist_catalog = static_library(
  'ophist-catalog',
  ['catalog.cpp', catalog_block],
  include_directories: private_includes,
  pic: true,
  gnu_symbol_visibility: 'inlineshidden',
  install: is_top_level,
)
