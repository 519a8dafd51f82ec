bench_includes = include_directories('.')
subdir('peer')

if get_option('bench')
  peer_parse = executable('peer-parse', 'peer/parse_main.cpp', dependencies: peer_dep, build_by_default: protobuf_dep.found())
  empty = executable('empty', 'empty_main.cpp')
  peak_memory = executable('peak-memory', 'peak_main.cpp', 'system.cpp', dependencies: ophist_dep)
  ophist_bench = executable(
    'ophist-bench',
    files(
      'features/column.cpp',
      'features/models.cpp',
      'features/ops.cpp',
      'features/releases.cpp',
      'features/rules.cpp',
      'features/sources.cpp',
      'features/text.cpp',
      'graph_structs.cpp',
      'heap.cpp',
      'inputs/generate.cpp',
      'inputs/patterns.cpp',
      'inputs/respell.cpp',
      'main.cpp',
      'measure.cpp',
      'report.cpp',
      'system.cpp',
      'versus/contest.cpp',
      'versus/loads.cpp',
      'versus/processes.cpp',
      'versus/queries.cpp',
      'versus/rules.cpp',
      'versus/text.cpp',
    ),
    cpp_args: [
      '-DOPHIST_COMMAND="@0@"'.format(ophist_command.full_path()),
      '-DOPHIST_PEER_PARSE="@0@"'.format(peer_parse.full_path()),
      '-DOPHIST_EMPTY="@0@"'.format(empty.full_path()),
      '-DOPHIST_PEAK_MEMORY="@0@"'.format(peak_memory.full_path()),
    ],
    link_args: '-Wl,--wrap=realloc',
    dependencies: [cli_dep, peer_dep, upb_dep],
  )
  benchmark('ophist', ophist_bench, depends: [ophist_command, peer_parse, empty, peak_memory], timeout: 0)
endif
