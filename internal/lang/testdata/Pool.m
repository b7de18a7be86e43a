#import "Pool.h"
#define MAX_SIZE 10

typedef NS_ENUM(NSInteger, PoolState) {
    PoolStateIdle,
};
typedef void (^PoolHandler)(NSError *error);
static NSString * const kPoolKey = @"pool";

@class Socket;

@protocol Dialer <NSObject>
- (Socket *)dial;
@end

@interface Pool : NSObject <Dialer>
@property (nonatomic) NSInteger size;
+ (instancetype)shared;
@end

static NSInteger backoff(NSInteger attempt)
{
    return attempt * 2;
}

@implementation Pool

#pragma mark - Dialling

/// Dials again.
- (void)redial:(NSString *)host
completion:(void (^)(NSError *))completion
{
    [self log:@"}"];
}

@end

@implementation Pool (Draining)
- (void)drain {}
@end

@implementation Gauge
- (void)reset;
{
    _count = 0;
}
@end
