project(
  'ophist',
  'cpp',
  version: '0.2.0',
  license: 'Apache-2.0',
  meson_version: '>=0.63',
  default_options: ['cpp_std=c++17', 'warning_level=3', 'debug=false', 'optimization=2', 'unity_size=32'],
)

cpp = meson.get_compiler('cpp')
is_top_level = not meson.is_subproject()

# The last keeps pairs of words out of vector registers, where they are slower and take more code.
add_project_arguments(
  cpp.get_supported_arguments(
    '-Wconversion',
    '-Wshadow',
    '-ffunction-sections',
    '-fdata-sections',
    '-fno-tree-slp-vectorize',
  ),
  language: 'cpp',
)

# MinGW's GCC assumes that a template uses the registers that its own copy does. But the linker may
# take the copy of a program that is optimised differently, and answers are then wrong.
if host_machine.system() == 'windows'
  add_project_arguments(cpp.get_supported_arguments('-fno-ipa-ra'), language: 'cpp')
endif

if get_option('debug') or get_option('optimization') == '0' or get_option('b_sanitize') != 'none'
  add_project_arguments('-DOPHIST_DEBUG', language: 'cpp')
endif

public_includes = include_directories('include')
private_includes = [public_includes, include_directories('src')]

subdir('src')
subdir('tools')
subdir('src/catalog')

ophist_dep = declare_dependency(include_directories: public_includes, link_with: libophist)
ophist_catalog_dep = declare_dependency(link_with: libophist_catalog, dependencies: ophist_dep)
meson.override_dependency('ophist', ophist_dep)
meson.override_dependency('ophist-catalog', ophist_catalog_dep)

tests_option = get_option('tests').disable_auto_if(not is_top_level)
doctest_dep = dependency('doctest', required: tests_option, include_type: 'system')
wants_command = get_option('command').disable_auto_if(not is_top_level).allowed()

if wants_command or doctest_dep.found() or get_option('bench')
  subdir('src/cli')
endif
if get_option('bench') or get_option('fuzz')
  subdir('bench')
endif
if doctest_dep.found()
  subdir('tests')
endif
if get_option('fuzz')
  subdir('tests/fuzz')
endif
if is_top_level
  subdir('tools/packaging')
endif
