test_dep = declare_dependency(
  compile_args: [
    '-DDOCTEST_CONFIG_SUPER_FAST_ASSERTS',
    '-DOPHIST_FIXTURES="@0@"'.format(meson.project_source_root() / 'fixtures'),
    '-DOPHIST_PROJECT_VERSION="@0@"'.format(meson.project_version()),
  ],
  include_directories: include_directories('.'),
  dependencies: [cli_dep, doctest_dep, dependency('threads')],
)
# Optimising the tests themselves would only make them slow to build.
unoptimised = ['optimization=0']

support = static_library(
  'test-support',
  files(
    'support/encode.cpp',
    'support/main.cpp',
    'support/models.cpp',
    'support/random_text.cpp',
    'support/support.cpp',
  ),
  dependencies: test_dep,
  override_options: unoptimised,
)

test_sources = []
foreach folder : [
  'base',
  'proto',
  'structs',
  'message',
  'ops',
  'query',
  'rules',
  'history',
  'check',
  'limits',
  'fix',
  'explain',
  'cli',
]
  subdir(folder)
endforeach

unit_tests = executable(
  'unit-tests',
  test_sources,
  dependencies: test_dep,
  link_with: support,
  override_options: unoptimised,
)
test('unit', unit_tests, timeout: 900)

memory_tests = executable(
  'memory-tests',
  'memory_test.cpp',
  dependencies: test_dep,
  link_with: support,
  link_args: '-Wl,--wrap=realloc',
  override_options: unoptimised,
)
test('memory', memory_tests, timeout: 900)

# The examples are compiled with no flags but their own, so they need a plain native build.
if not meson.is_cross_build() and get_option('b_sanitize') == 'none' and get_option('cpp_args') == []
  test(
    'docs',
    find_program('check_docs.py'),
    args: [meson.project_source_root(), ophist_command, cpp.cmd_array(), '--', libophist_catalog, libophist],
    timeout: 900,
  )
endif
