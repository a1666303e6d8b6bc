# For conda users and for Binder, which then runs postBuild.
name: guessing-kit
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.12
  - jupyterlab
  - ipywidgets
  - nbval
  - pytest
  - pip
  - pip:
      - -e .
