# Enough to execute the notebook. Add jupyterlab to edit it.
name: ducklake-jdbc
channels:
  - conda-forge
dependencies:
  - python=3.12
  - jpype1=1.7
  - pandas=3.0
  - matplotlib-base
  - ipykernel
  - nbconvert-core
