module example.com/app

go 1.25

replace (
	github.com/cdk8s-crossplane/cdk8s-crossplane-go/cdk8scrossplane => ./modules/cdk8scrossplane
	github.com/cdk8s-team/cdk8s-core-go/cdk8s/v2 => ./modules/cdk8s
	github.com/cdk8s-team/cdk8s-plus-go/cdk8splus28/v2 => ./modules/cdk8splus28
)

require github.com/cdk8s-crossplane/cdk8s-crossplane-go/cdk8scrossplane v1.0.0
