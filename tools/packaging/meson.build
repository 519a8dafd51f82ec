install_subdir(meson.project_source_root() / 'include/ophist', install_dir: get_option('includedir'))

pkgconfig = import('pkgconfig')
pkgconfig.generate(libophist, description: 'A pbtxt parser and a database of TensorFlow op history')
pkgconfig.generate(
  libophist_catalog,
  description: 'The ops of TensorFlow releases, for ophist',
  requires: 'ophist',
)

# The package finds its prefix from where it is, so that the prefix can be moved. That cannot work
# from a libdir outside the prefix, which Meson leaves absolute.
cmake_dir = get_option('libdir') / 'cmake/ophist'
if import('fs').is_absolute(cmake_dir)
  to_prefix = get_option('prefix')
else
  to_prefix = '.'
  foreach _ : cmake_dir.split('/')
    to_prefix = to_prefix / '..'
  endforeach
endif

foreach name : ['ophist-config.cmake', 'ophist-config-version.cmake']
  configure_file(
    input: name + '.in',
    output: name,
    format: 'cmake@',
    configuration: {
      'TO_PREFIX': to_prefix,
      'LIBDIR': get_option('libdir'),
      'INCLUDEDIR': get_option('includedir'),
      'VERSION': meson.project_version(),
    },
    install_dir: cmake_dir,
  )
endforeach

run_target(
  'amalgamation',
  command: [
    find_program('../amalgamate.py'),
    meson.project_build_root() / 'amalgamated',
    '--catalog-block',
    catalog_block,
  ],
)
