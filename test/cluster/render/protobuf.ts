import * as path from 'path';
import { Field, MapField, Root, Type } from 'protobufjs';
import { upstreamFolder } from '../harness/tools';

const STRUCT = '.google.protobuf.Struct';

/** One of Crossplane's protobuf messages, read and written with plain JSON in the place of each Struct. */
export class Message {
  private readonly type: Type;

  constructor(file: string, name: string) {
    this.type = new Root()
      .loadSync(path.join(upstreamFolder('crossplane'), 'proto', file))
      .resolveAll()
      .lookupType(name);
  }

  encode(message: object): Buffer {
    return Buffer.from(this.type.encode(this.type.fromObject(convertStructs(this.type, message, toStruct))).finish());
  }

  decode(bytes: Buffer): any {
    return convertStructs(
      this.type,
      this.type.toObject(this.type.decode(bytes), { enums: String, bytes: String }),
      fromStruct,
    );
  }
}

function mapValues(object: object, convert: (value: any, key: string) => unknown) {
  return Object.fromEntries(
    Object.entries(object).flatMap(([key, value]) => (value === undefined ? [] : [[key, convert(value, key)]])),
  );
}

function convertStructs(type: Type, message: object, convert: (struct: any) => object): any {
  if (type.fullName === STRUCT) {
    return convert(message);
  }
  return mapValues(message, (value, name) => {
    const field: Field = type.fields[name];
    const { resolvedType } = field;
    const convertOne = (item: any) =>
      resolvedType instanceof Type ? convertStructs(resolvedType, item, convert) : item;
    return field instanceof MapField
      ? mapValues(value, convertOne)
      : field.repeated
        ? value.map(convertOne)
        : convertOne(value);
  });
}

function toStruct(object: object): object {
  return { fields: mapValues(object, toValue) };
}

function toValue(value: unknown): object {
  if (value === null) {
    return { nullValue: 0 };
  }
  if (typeof value === 'object') {
    return Array.isArray(value) ? { listValue: { values: value.map(toValue) } } : { structValue: toStruct(value) };
  }
  return { [typeof value === 'boolean' ? 'boolValue' : `${typeof value}Value`]: value };
}

function fromStruct(struct: any): object {
  return mapValues(struct.fields ?? {}, fromValue);
}

function fromValue(value: any): unknown {
  if (value.listValue) {
    return (value.listValue.values ?? []).map(fromValue);
  }
  return value.structValue
    ? fromStruct(value.structValue)
    : (value.stringValue ?? value.numberValue ?? value.boolValue ?? null);
}
