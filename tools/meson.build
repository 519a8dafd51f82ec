# The programs here run during the build, so a cross build makes the library for this machine too.
add_languages('cpp', native: true)
native_std = ['cpp_std=c++17']

libophist_native = libophist
if meson.is_cross_build()
  libophist_native = static_library(
    'ophist-native',
    library_sources,
    include_directories: private_includes,
    override_options: native_std + library_options + ['optimization=0'],
    native: true,
  )
endif

catalog_tool = executable(
  'ophist-catalog-tool',
  files('catalog/main.cpp', 'catalog/read_source.cpp', 'catalog/write_source.cpp'),
  include_directories: private_includes,
  link_with: libophist_native,
  override_options: native_std,
  native: meson.is_cross_build(),
  build_by_default: false,
)

make_manual_source = files('make_manual.cpp')

if get_option('command').disable_auto_if(not is_top_level).allowed()
  install_data('ophist-dump', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
endif
