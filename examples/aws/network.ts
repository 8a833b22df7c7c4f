import { Construct } from 'constructs';
import * as ec2 from './imports/ec2.aws.m.upbound.io';

export interface NetworkProps {
  readonly region: string;
}

/** A VPC with a public and a private subnet in each of two zones. */
export class Network extends Construct {
  public readonly cidrBlock = '10.0.0.0/16';
  public readonly vpc: ec2.Vpc;
  public readonly publicSubnets: ec2.Subnet[] = [];
  public readonly privateSubnets: ec2.Subnet[] = [];

  public constructor(scope: Construct, id: string, { region }: NetworkProps) {
    super(scope, id);
    this.vpc = new ec2.Vpc(this, 'orders', {
      forProvider: { region, cidrBlock: this.cidrBlock, enableDnsHostnames: true },
    });
    const inVpc = { region, vpcIdRef: this.vpc };

    const gateway = new ec2.InternetGateway(this, 'internet', { forProvider: inVpc });
    const routes = new ec2.RouteTable(this, 'public', { forProvider: inVpc });
    new ec2.Route(this, 'to-internet', {
      forProvider: { region, routeTableIdRef: routes, gatewayIdRef: gateway, destinationCidrBlock: '0.0.0.0/0' },
    });

    ['a', 'b'].forEach((zone, index) => {
      const inZone = { ...inVpc, availabilityZone: region + zone };
      const subnet = new ec2.Subnet(this, `public-${zone}`, {
        forProvider: { ...inZone, cidrBlock: `10.0.${index}.0/24`, mapPublicIpOnLaunch: true },
      });
      new ec2.RouteTableAssociation(this, `public-${zone}-routes`, {
        forProvider: { region, routeTableIdRef: routes, subnetIdRef: subnet },
      });
      this.publicSubnets.push(subnet);
      this.privateSubnets.push(
        new ec2.Subnet(this, `private-${zone}`, { forProvider: { ...inZone, cidrBlock: `10.0.${10 + index}.0/24` } }),
      );
    });
  }
}
