project(
  'ophist',
  'cpp',
  version: '0.1.0',
  license: 'Apache-2.0',
  meson_version: '>=0.63',
  default_options: ['cpp_std=c++17', 'warning_level=3', 'debug=false', 'optimization=2'],
)

cpp = meson.get_compiler('cpp')
is_top_level = not meson.is_subproject()

add_project_arguments(
  cpp.get_supported_arguments('-Wconversion', '-Wshadow', '-ffunction-sections', '-fdata-sections'),
  language: 'cpp',
)

public_includes = include_directories('include')
private_includes = [public_includes, include_directories('src')]

subdir('src')
