name: fourcells
channels:
  - conda-forge
  - nodefaults
dependencies:
  # conda-forge cannot yet solve these libraries for Python 3.15.
  - python=3.14
  - matplotlib-base>=3.11,<3.12
  - pandas>=3.0,<4
  - psutil>=6
  - seaborn-base>=0.13.2,<0.14
  - pip
  # JupyterLab lists the extension of conda-forge's nbgrader 0.9.5 as incompatible,
  # and conda-forge's scikit-learn is behind the grader's.
  - pip:
      - jupyter-client>=8.10
      - jupyterlab>=4.7,<4.8
      - nbgrader==0.9.6
      - scikit-learn>=1.10,<1.11
