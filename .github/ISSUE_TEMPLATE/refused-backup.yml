name: A backup is refused or misread
description: unrman refuses a sound backup, or gives other rows than the database had.
body:
  - type: markdown
    attributes:
      value: |
        Run `unrman probe /backup > probe.txt` on the whole backup, with its archived logs if you have them.
        The report holds no names, rows or keys. Never attach a piece or a datafile.
  - type: textarea
    id: probe
    attributes:
      label: The probe report
      description: Drag probe.txt into this box.
    validations:
      required: true
  - type: textarea
    id: message
    attributes:
      label: The command and its message
      description: Unlike the report, these may name tables, files and values. Take out what must stay private.
      render: text
  - type: input
    id: release
    attributes:
      label: Oracle's release and platform
      placeholder: 19.22 on Linux x86-64
  - type: textarea
    id: rman
    attributes:
      label: The RMAN command and settings
      description: Compression, encryption, FILESPERSET, SECTION SIZE and MAXPIECESIZE matter most. Leave out any password.
      render: text
