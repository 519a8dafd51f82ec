test_sources += files(
  'random_everything.cpp',
  'scalars_test.cpp',
  'structs_test.cpp',
)

# libprotobuf is built for the compiler's own standard library, so other builds leave this test out.
if not meson.is_cross_build() and get_option('cpp_args') == []
  structs_peer = dependency('protobuf', required: get_option('protobuf'), include_type: 'system')
  if structs_peer.found()
    everything_proto = custom_target(
      'everything_proto',
      input: 'everything.proto',
      output: ['everything.pb.cc', 'everything.pb.h'],
      command: [
        find_program(structs_peer.get_variable(pkgconfig: 'prefix') / 'bin/protoc', 'protoc'),
        '--proto_path=@CURRENT_SOURCE_DIR@',
        '--cpp_out=@OUTDIR@',
        '@INPUT@',
      ],
    )
    # Warnings are off because the generated code is not ours to mend.
    test(
      'structs-differential',
      executable(
        'structs-differential',
        ['differential_test.cpp', 'random_everything.cpp', everything_proto],
        cpp_args: ['-w', '-DNDEBUG'],
        dependencies: [test_dep, structs_peer],
        link_with: support,
        override_options: unoptimised,
      ),
      timeout: 900,
    )
  endif
endif
