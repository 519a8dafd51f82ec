libcli = static_library(
  'ophist-cli',
  files(
    'arguments.cpp',
    'changes.cpp',
    'check.cpp',
    'convert.cpp',
    'database.cpp',
    'describe.cpp',
    'dtypes.cpp',
    'explain.cpp',
    'fix.cpp',
    'grid.cpp',
    'help.cpp',
    'inspect.cpp',
    'log.cpp',
    'interrupt.cpp',
    'model_report.cpp',
    'output.cpp',
    'rules.cpp',
    'run.cpp',
    'search.cpp',
    'text.cpp',
  ),
  include_directories: private_includes,
  implicit_include_directories: false,
)
cli_dep = declare_dependency(
  include_directories: private_includes,
  link_with: libcli,
  dependencies: ophist_catalog_dep,
)

# Loading the shared C++ runtime would take longer than the command's own work.
static_runtime = []
if get_option('b_sanitize') == 'none'
  static_runtime = cpp.get_supported_link_arguments('-static-libstdc++', '-static-libgcc', '-Wl,--gc-sections')
endif

ophist_command = executable(
  'ophist',
  files('main.cpp', 'terminal.cpp'),
  implicit_include_directories: false,
  dependencies: cli_dep,
  link_args: static_runtime,
  install: wants_command,
)
meson.override_find_program('ophist', ophist_command)

if wants_command
  make_manual = executable(
    'make_manual',
    [make_manual_source, 'help.cpp'],
    include_directories: private_includes,
    override_options: native_std,
    native: meson.is_cross_build(),
  )
  foreach page : [
    ['man', 'ophist.1', get_option('mandir') / 'man1'],
    ['bash', 'ophist.bash', get_option('datadir') / 'bash-completion/completions'],
  ]
    custom_target(
      page[1],
      output: page[1],
      command: [make_manual, page[0]],
      capture: true,
      install: true,
      install_dir: page[2],
    )
  endforeach
endif
