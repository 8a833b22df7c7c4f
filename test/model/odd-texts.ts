/** Pieces of text that YAML writers and readers disagree about, alone or joined. */
export const ODD_TEXTS = [
  ...['0o', '0O', '0x', '0X', '0b', '0B', 'yes', 'N', 'null', '.inf', '<<', '---', '...', '2012-10-17', '😀'],
  ...'017Fe_.+-:= \t\n\r#"\'\\{[,*&!|>%@?~a\0\u001b\u007f\u0085\u00a0\u2028\u2029\ufeff\uffff',
];
