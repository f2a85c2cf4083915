# rattler-build build --recipe scripts/conda
package:
  name: isogloss
  version: 0.3.0

source:
  path: ../..

build:
  skip: win
  script:
    - >-
      cmake -B build-conda -G Ninja $CMAKE_ARGS -DCMAKE_BUILD_TYPE=Release -DCMAKE_UNITY_BUILD=ON -DBUILD_TESTING=OFF
      -Dtorch_include=$PREFIX/include -DISOGLOSS_INSTALL_LIBTORCH=OFF
    - cmake --build build-conda --parallel $CPU_COUNT
    - cmake --install build-conda --prefix $PREFIX

requirements:
  build:
    - ${{ compiler('c') }}
    - ${{ compiler('cxx') }}
    - cmake >=3.22
    - ninja
    - pkg-config
  host:
    - cli11
    - eigen >=3.4,<4
    - espeak-ng
    - ffmpeg >=5.1
    - fftw
    - fmt
    - geos
    - gumbo-parser
    - icu
    - libcsv
    - libcurl >=7.85
    - libsndfile >=1.1
    - libtorch >=2.13 cpu_generic*
    - libuv
    - libxlsxwriter
    - libzip
    - nlohmann_json >=3.11
    - openssl
    - pugixml
    - qcustomplot
    - qt6-main >=6.4
    - qt6-multimedia
    - rubberband
    - soxr
    - sqlitecpp
    - xxhash
    - zlib

tests:
  - script:
      - isogloss demo demo.isogloss
      - isogloss train demo.isogloss --label accent --folds 1 --epochs 1

about:
  summary: A workbench for dialect and accent research
  license: GPL-3.0-or-later
  license_file: LICENSE
